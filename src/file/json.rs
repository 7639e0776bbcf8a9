//! Reading back the moves and proofs in what `solve --json` prints.

use std::io::Read;

use serde_json::Value;

use super::error::{Fault, LoadError, quoted};
use crate::proof::certificate::LARGEST_CERTIFICATE;
use crate::{Board, Proof};

/// A pagoda for every finish of the largest board fits in this.
const LARGEST_PROOF: u64 = 64 << 20;

/// If the text is a JSON object, its jumps as a list of moves.
pub(super) fn moves(text: &str) -> Option<Result<String, Fault>> {
    let answer = match serde_json::from_str(text) {
        Ok(answer @ Value::Object(_)) => answer,
        Err(error) if text.trim_start().starts_with('{') && text.contains("\":") => {
            return Some(Err(Fault::new(format!("the moves are not valid JSON: {error}"))));
        }
        _ => return None,
    };
    let written = |jump: &Value| {
        let [from, over, to] = ["from", "over", "to"].map(|key| jump[key].as_str());
        Some(format!("{}-{}/{}\n", from?, to?, over?))
    };
    let moves = answer["jumps"].as_array().and_then(|jumps| jumps.iter().map(written).collect());
    let fault = r#"this JSON has no "jumps", each with "from", "over" and "to""#;
    Some(moves.ok_or_else(|| Fault::new(fault)))
}

pub(crate) fn proof_text(stream: impl Read, name: &str) -> Result<String, LoadError> {
    let mut bytes = Vec::new();
    let read = stream.take(LARGEST_CERTIFICATE + 1).read_to_end(&mut bytes);
    if read.map_err(|error| unreadable_proof(name, error))? as u64 > LARGEST_CERTIFICATE {
        return Err(unreadable_proof(
            name,
            format_args!("it is over {} GiB, which is the limit", LARGEST_CERTIFICATE >> 30),
        ));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

pub(crate) fn unreadable_proof(name: &str, cause: impl std::fmt::Display) -> LoadError {
    let wanted = "what `solve --certificate` or `solve --json` writes for an impossible puzzle";
    Fault::new(format!("cannot read proofs from {name}, which should hold {wanted}: {cause}"))
        .unlocated()
}

impl Board {
    /// Reads the proofs in what `solve --json` prints for an impossible puzzle, for
    /// [`check_proofs`](crate::check_proofs). `name` stands for the stream in messages.
    pub fn read_proofs(&self, stream: impl Read, name: &str) -> Result<Vec<Proof>, LoadError> {
        self.proofs(&proof_text(stream, name)?).map_err(|cause| unreadable_proof(name, cause))
    }

    fn proofs(&self, text: &str) -> Result<Vec<Proof>, Box<dyn std::error::Error>> {
        if text.len() as u64 > LARGEST_PROOF {
            return Err(
                format!("it is over {} MiB, which is the limit", LARGEST_PROOF >> 20).into()
            );
        }
        let answer: Value = serde_json::from_str(text)?;
        let proofs = answer["proofs"]
            .as_array()
            .ok_or("it has no list of `proofs`, nor the `format` of a certificate")?;
        Ok(proofs.iter().map(|proof| self.proof(proof)).collect::<Result<_, _>>()?)
    }

    fn proof(&self, proof: &Value) -> Result<Proof, String> {
        let hole = |name: &str| {
            self.hole(name).ok_or_else(|| format!("{} is not a hole of this board", quoted(name)))
        };
        match (proof["kind"].as_str(), &proof["holes"], &proof["weights"]) {
            (Some("class"), Value::Array(names), _) => {
                let holes =
                    names.iter().map(|name| hole(name.as_str().ok_or("a hole is a string")?));
                Ok(Proof::Class { holes: holes.collect::<Result<_, _>>()? })
            }
            (Some("pagoda"), _, Value::Object(named)) => {
                let mut weights = vec![0; self.holes().len()];
                for (name, weight) in named {
                    weights[hole(name)?.index()] =
                        weight.as_i64().ok_or("a weight is a whole number")?;
                }
                Ok(Proof::Pagoda { weights })
            }
            (Some("search"), ..) => {
                let positions = proof["positions"].as_str().and_then(|count| count.parse().ok());
                Ok(Proof::Search { positions: positions.unwrap_or(0) })
            }
            _ => Err("a proof is a `class` with `holes`, a `pagoda` with `weights`, or a `search`"
                .into()),
        }
    }
}

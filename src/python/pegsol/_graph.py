"""The graph of positions."""

from typing import TYPE_CHECKING, Any

from . import _native
from ._output import Drawn
from ._records import GraphFields

if TYPE_CHECKING:
    import networkx

# Graphviz takes minutes over larger graphs, and nobody could read them in a notebook.
MOST_DRAWN = 500


class StateGraph(Drawn, GraphFields):
    """The `nodes` and `edges` of a graph of positions. Node 0 is the start.

    It is `complete` if nothing was cut, and `solution` holds the ids along one. With Graphviz
    installed, a graph of up to 500 nodes draws itself in a notebook.
    """

    # A graph that came from a pickle has its files in place of the native reply.
    _files: _native.Reply | dict[str, str]

    @classmethod
    def _built(cls, reply: _native.Reply) -> "StateGraph":
        graph = cls._of(reply.printed())
        graph._files = reply
        return graph

    def _file(self, kind: str) -> str:
        return self._files[kind] if isinstance(self._files, dict) else self._files.graph_file(kind)

    def to_networkx(self) -> "networkx.MultiDiGraph[int]":
        """A NetworkX graph whose nodes are the ids. All other fields become attributes.

        It is a multigraph, since two jumps may lead to one class of positions.
        """
        import networkx

        def attributes(record: dict[str, Any], *apart: str) -> dict[str, Any]:
            return {key: value for key, value in record.items() if key not in apart}

        graph: networkx.MultiDiGraph[int] = networkx.MultiDiGraph()
        graph.graph.update(attributes(self, "nodes", "edges"))
        graph.add_nodes_from((node.id, attributes(node, "id")) for node in self.nodes)
        for edge in self.edges:
            graph.add_edge(edge.source, edge.target, **attributes(edge, "source", "target"))
        return graph

    def to_dot(self) -> str:
        """The graph as DOT, for Graphviz."""
        return self._file("dot")

    def to_graphml(self) -> str:
        """The graph as GraphML."""
        return self._file("graphml")

    def to_svg(self) -> str:
        """The picture. This runs Graphviz's `dot`, which must be on the PATH."""
        import subprocess

        dot = self.to_dot().encode()
        drawn = subprocess.run(["dot", "-Tsvg"], input=dot, stdout=subprocess.PIPE, check=True)
        return drawn.stdout.decode()

    def _repr_svg_(self) -> str | None:
        import shutil

        return self.to_svg() if len(self.nodes) <= MOST_DRAWN and shutil.which("dot") else None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_files": {"dot": self.to_dot(), "graphml": self.to_graphml()}}

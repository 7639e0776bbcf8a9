/** Text whose columns matter, such as a message that points at a place in a file. */
export function Verbatim({ text }: { text: string }) {
  const isWide = text.trim().includes('\n');
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- keys must be able to scroll it
    <pre class={isWide ? 'columns' : ''} tabindex={isWide ? 0 : undefined}>
      {text.trimEnd()}
    </pre>
  );
}

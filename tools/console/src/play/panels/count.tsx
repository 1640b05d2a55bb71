/** A whole number of items, from `least` to `most`. */
export function Count(props: {
  label: string;
  value: bigint;
  least?: bigint;
  most: bigint;
  onChange: (value: bigint) => void;
}) {
  const { label, value, least = 1n, most, onChange } = props;
  function take(text: string) {
    if (!/^\d+$/.test(text)) return;
    const typed = BigInt(text);
    onChange(typed < least ? least : typed > most ? most : typed);
  }
  return (
    <input
      class="count"
      type="number"
      aria-label={label}
      min={Number(least)}
      max={Number(most)}
      defaultValue={value.toString()}
      onInput={({ currentTarget }) => take(currentTarget.value)}
      onBlur={({ currentTarget }) => (currentTarget.value = value.toString())}
    />
  );
}

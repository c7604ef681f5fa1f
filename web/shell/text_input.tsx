import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  text: string;
  onCommit(text: string, input: HTMLInputElement): void;
  [attribute: string]: unknown;
}

/** It shows `text` whenever that changes, and otherwise keeps what is being typed. */
export function TextInput({ text, onCommit, ...attributes }: Props) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    // The default value tells the shortcuts whether anything has been typed since.
    if (input.current) input.current.value = input.current.defaultValue = text;
  }, [text]);
  return (
    <input
      ref={input}
      enterkeyhint="done"
      autocapitalize="off"
      autocomplete="off"
      spellcheck={false}
      {...attributes}
      onChange={({ currentTarget }) => onCommit(currentTarget.value, currentTarget)}
    />
  );
}

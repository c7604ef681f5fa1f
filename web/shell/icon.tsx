/** One of Lucide's, which the bundler gives as a data URL. It takes the colour of the text around it. */
export function Icon({ of }: { of: string }) {
  return <span class="icon" style={{ "--shape": `url(${JSON.stringify(of)})` }} />;
}

const URL_LIFETIME_MS = 60_000;

export function download(name: string, content: Uint8Array | string): void {
  const blob = new Blob([typeof content === "string" ? content : content.slice()], {
    type: "application/octet-stream",
  });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFETIME_MS);
}

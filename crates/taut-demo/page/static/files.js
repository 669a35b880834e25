/** Lets the user choose files, and gives each as `[name, bytes]`. */
export async function upload() {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  await new Promise((resolve) => {
    input.onchange = resolve;
    input.click();
  });
  return Promise.all([...input.files].map(async (file) => [file.name, await file.arrayBuffer()]));
}

export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

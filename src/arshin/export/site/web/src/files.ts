// Python's files, which the page and the worker share out between them.

export async function download(address: string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${response.status} ${address}`);
  return response;
}

/** Large files are stored gzipped, whatever the host does. Only the interpreter needs its type. */
export async function unpacked(address: string): Promise<Response> {
  const stream = (await download(address)).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": "application/wasm" } });
}

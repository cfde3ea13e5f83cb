// Keeps Pyodide off WebAssembly's garbage collection in WebKit, where it crashes iOS and iPadOS 18 (WebKit bug 293113).
// Pyodide has two small modules that use it, and runs JavaScript in place of one that does not compile.
// It no longer avoids them on iOS by itself. A worker cannot tell an iPad from a Mac, so this holds for all WebKit.

// What those modules export.
const COLLECTED = /trampoline_call|Jsv_GetError_import/;
// Python's extensions are far larger, and may import the same names.
const MOST_BYTES = 2000;

/** @param {Uint8Array} bytes */
function checked(bytes) {
  if (bytes.byteLength < MOST_BYTES && COLLECTED.test(new TextDecoder().decode(bytes)))
    throw new WebAssembly.CompileError("Garbage collection is not used in WebKit.");
  return bytes;
}

// Chromium names WebKit too. Chrome on iOS, which is WebKit, calls itself CriOS.
if (/AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent)) {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => compile(checked(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(checked(bytes)) });
}

// Runs standalone_pack.py under Pyodide, since only that Python can make its own bytecode.
// Arguments: the step, then NAME=FOLDER for each folder to show it as /mnt/NAME.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [step, ...mounts] = process.argv.slice(2);
const folders = Object.fromEntries(mounts.map((mount) => mount.split(/=(.*)/s, 2)));
const { loadPyodide } = await import(pathToFileURL(join(folders.pyodide, "pyodide.mjs")));
// A fixed seed gives the same bytes from the same sources, so devices download only what has changed.
// Bytecode without column numbers is smaller.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1", PYTHONDONTWRITEBYTECODE: "1" };
const pyodide = await loadPyodide({ indexURL: folders.pyodide, env });
for (const [name, folder] of Object.entries(folders)) pyodide.mountNodeFS(`/mnt/${name}`, folder);
try {
  pyodide.runPython(`import runpy; runpy.run_path("/mnt/source/scripts/standalone_pack.py")["${step}"]()`);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}

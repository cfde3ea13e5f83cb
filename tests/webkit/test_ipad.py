"""The standalone edition in WebKit, with the faults of an iPad added to it."""

import json
import shutil
from contextlib import closing

from bench.server import record
from bench.tablet import Host
from tests.laptop import NAMES, ROUND
from tests.standalone.faults import CRASH_ONCE, LOSE_CONNECTIONS, ON_IOS_HOME_SCREEN
from tests.webkit.test_rounds import FETCH, wait

# Runs in the worker before Meneur. A module that tests a reference's type (0xfb 0x14) crashes it.
IPADOS_18 = f"""
const collected = new WeakSet();
const {{ compile, instantiate, Instance, Module }} = WebAssembly;
function noted(module, bytes) {{
  if (bytes.length < 5000 && bytes.some((byte, at) => byte === 0xfb && bytes[at + 1] === 0x14))
    collected.add(module);
  return module;
}}
function checked(module) {{
  if (collected.has(module)) throw new Error("iPadOS 18 has crashed.");
  return module;
}}
WebAssembly.compile = async (bytes) => noted(await compile(bytes), bytes);
WebAssembly.Module = new Proxy(Module, {{ construct: (_, [bytes]) => noted(new Module(bytes), bytes) }});
WebAssembly.instantiate = async (module, imports) => instantiate(checked(module), imports);
WebAssembly.Instance = new Proxy(Instance, {{
  construct: (_, [module, imports]) => new Instance(checked(module), imports),
}});

({LOSE_CONNECTIONS})();
addEventListener("fetch", ({{ request }}) => {{
  if (request.method === "POST") self.losses = 1;
  if (request.url.endsWith("?crash")) ({CRASH_ONCE})();
}});
"""
INSTALL = f"""{ON_IOS_HOME_SCREEN}
import(document.querySelector("[src$='standalone/main.js']").src + "?again").then(() => arguments[0]());"""


def test_it_starts_from_a_404_without_garbage_collection_and_outlives_lost_connections(
    webkit, site, tmp_path
):
    folder = shutil.copytree(site, tmp_path / "site")
    (folder / "ipad.js").write_text(IPADOS_18)
    (folder / "worker.js").write_text('import "./ipad.js";\n' + (site / "worker.js").read_text())
    with closing(Host(folder)) as host:
        webkit.get(f"{host.url}games/none")
        wait(webkit, "document.querySelector('.dead-end, .failed:not([hidden])')")
    assert webkit.execute_script("return document.querySelector('code')?.textContent") is None
    played = json.dumps(record("dico", NAMES, actions=[ROUND, {"type": "end"}]))
    game = webkit.execute_async_script(FETCH, f"{host.url}api/games", played)

    # The second start is from the copy of Python's memory.
    webkit.get(f"{host.url}?crash")
    wait(webkit, "document.querySelector('code').textContent.includes('crashed')")
    webkit.get(game["urls"]["referee"] + "/recap")
    link = wait(webkit, "document.querySelector('a[href=\"?download\"]')")
    webkit.execute_async_script(INSTALL)
    webkit.execute_script("arguments[0].click()", link)
    wait(webkit, "document.querySelector('#file-ready:not([hidden]) button')").click()
    assert NAMES[0] in webkit.execute_async_script("shared.text().then(arguments[0])")

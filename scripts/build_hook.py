"""Compiles the catalogues into the wheel, which may be installed where Meneur cannot write."""

import runpy
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        runpy.run_path(f"{self.root}/gm/i18n/catalogues.py")["compile_catalogues"]()
        build_data["artifacts"].append("*.mo")

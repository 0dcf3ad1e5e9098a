"""From LLVM's intermediate language to object code, and from object code to addresses."""

from collections.abc import Collection, Mapping
from functools import cache

import llvmlite
from llvmlite import binding as llvm

from .locks import LLVM


@cache
def target_name() -> str:
    """All that decides whether object code made here will run elsewhere."""
    with LLVM:
        host = llvm.get_process_triple(), llvm.get_host_cpu_name(), _features()
    return " ".join([llvmlite.__version__, *host])


def object_code(text: str, exported: Collection[str], level: int = 2) -> bytes:
    """Optimise a module for this processor. Only the exported functions are sure to survive."""
    with LLVM, llvm.create_context() as context, _target_machine(level) as machine:
        module = llvm.parse_assembly(text, context)
        with module:
            module.triple, module.data_layout = machine.triple, str(machine.target_data)
            for value in *module.functions, *module.global_variables:
                if not value.is_declaration and value.name not in exported:
                    value.linkage = "internal"
            module.verify()
            with (
                llvm.create_pipeline_tuning_options(level) as options,
                llvm.create_pass_builder(machine, options) as builder,
                builder.getModulePassManager() as passes,
            ):
                passes.run(module, builder)
            return bytes(machine.emit_object(module))


class Library:
    """Object code in memory. Its addresses are valid for as long as this object lives."""

    def __init__(self, code: bytes, imports: Mapping[str, int] | None = None) -> None:
        with LLVM:
            for name, address in (imports or {}).items():
                llvm.add_symbol(name, address)
            self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target_machine(0))
            self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
            self._engine.finalize_object()

    def address(self, name: str) -> int:
        with LLVM:
            return int(self._engine.get_function_address(name))


def _target_machine(level: int) -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(llvm.get_host_cpu_name(), _features(), level, jit=True)


def _features() -> str:
    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # LLVM cannot tell on every system
        return ""

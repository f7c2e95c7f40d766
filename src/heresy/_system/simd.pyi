from types import ModuleType

AVAILABLE: tuple[str, ...]
BACKEND: str

def load(kernel: str, backend: str = ...) -> ModuleType: ...

from typing import final

from typing_extensions import disjoint_base

from heresy.cli.readers._lines import LineParser

REQUEST: str

@disjoint_base
class Log(LineParser): ...

@final
class AccessLog(Log): ...

@final
class W3CLog(Log): ...

from typing import final

from heresy._census.census import Sample
from heresy._judge.judge import Judge
from heresy._judge.rule import Rule

@final
class Trial: ...

def learn(sample: Sample, rule: Rule) -> Judge: ...
def terms(sample: Sample, rule: Rule) -> tuple[list[int], list[dict[str, float]]]: ...

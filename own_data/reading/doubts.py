"""A refusal that the reader can overrule."""

from typing import Any


class Doubt(ValueError):
    """A problem with a file, and for each thing it might mean, the options that say so."""

    def __init__(self, problem: str, mends: dict[str, dict[str, Any]]):
        super().__init__(problem)
        self.mends = mends

    def advice(self, path: str, given: dict[str, Any]) -> str:
        """Spell out each mend as a whole call, which keeps the options already given."""
        lines = [str(self)]
        for meaning, mend in self.mends.items():
            options = {name: v for name, v in given.items() if v is not None and v != []}
            for name, value in mend.items():
                is_list = isinstance(value, list)
                options[name] = [*options.get(name, []), *value] if is_list else value
            arguments = "".join(f", {name}={value!r}" for name, value in options.items())
            lines += [f"{meaning}:", f"    read_table({path!r}{arguments})"]
        return "\n".join(lines)

"""Find what makes requirements hard to model."""

from collections.abc import Callable, Iterable
from functools import cache

from req2uml.commands.lint.data import unbalanced_data
from req2uml.commands.lint.findings import Finding
from req2uml.commands.lint.repetition import actor_names, repeated_requirements
from req2uml.commands.lint.settings import CODES, read_settings
from req2uml.commands.lint.structure import Structure
from req2uml.commands.lint.vagueness import Wording
from req2uml.ml.languages import language_of
from req2uml.model import Analysis
from req2uml.options import Options

__all__ = ["Finding", "lint"]


def lint(
    analysis: Analysis, options: Options | None = None, *, ignore: Iterable[str] = (), only: Iterable[str] = ()
) -> list[Finding]:
    """The findings in the order of the input. `ignore` and `only` name codes, on top of [lint] in `options.tables`."""
    settings = read_settings(options, ignore, only)
    structure = Structure(analysis.model)
    wording_in: Callable[..., Wording] = cache(lambda language: Wording(settings, language.style))
    found = list(actor_names(analysis, options.corrections if options else ()))
    if "near-duplicate" in settings.codes:
        found += repeated_requirements(analysis)
    if settings.codes & {"never-created", "never-read"}:
        found += unbalanced_data(analysis.model, options)
    for entry in analysis.entries:
        if not entry.reading.is_foreign:
            found += structure.findings(entry)
            wording = wording_in(language_of(entry.requirement.text))
            found += wording.findings(entry) if entry.reading.kind != "other" else ()
    ranks = {entry.key: rank for rank, entry in enumerate(analysis.entries)}
    wanted = (finding for finding in found if finding.code in settings.codes)
    return sorted(wanted, key=lambda finding: (ranks[finding.entry.key], CODES.index(finding.code), finding.message))

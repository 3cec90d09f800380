"""The BorrowingTable of CLDF: which forms are loans, and from where."""

import re
from collections import Counter
from collections.abc import Sequence

from etymon.errors import InputError
from etymon.io.layout.names import find_roles
from etymon.io.wordlists.cldf_tables import CldfTable
from etymon.io.wordlists.context import Reading
from etymon.io.wordlists.form_columns import FormColumns

# CLDF has no terms for these, so they go by the names that data sets give them.
_COLUMNS = {
    "donor": "source_languoid source_language source_language_id donor donor_language",
    "likelihood": "likelihood certainty confidence",
    "relation": "source_relation",
}
_UNSURE = re.compile(r"possibl|probabl|perhaps|maybe|likely|doubt|uncertain|unclear|^(low|medium|\?)$", re.IGNORECASE)


def mark_loans(
    draft: FormColumns, table: CldfTable, ids: Sequence[str], languages: Sequence[str], reading: Reading
) -> None:
    """Make each form that is clearly borrowed a loan, in no set. `ids` and `languages` are those of the form table."""
    table.require("targetFormReference")
    rows = {name: row for row, name in enumerate(ids)}
    roles = find_roles(table.sheet.header, _COLUMNS)
    named, likelihoods, relations = (table.sheet.column(roles.get(role)) for role in _COLUMNS)
    targets, sources = table.cells("targetFormReference"), table.cells("sourceFormReference")
    donors, unsure = dict[int, str](), dict[int, str]()
    # The language that a word was taken from comes before those that it had passed through.
    for k in sorted(range(len(targets)), key=lambda k: relations[k] == "earlier"):
        for name in (targets[k], *filter(None, [sources[k]])):
            if name not in rows:
                cause = f"the borrowing names the form {name!r}, which is not among the forms"
                raise InputError(cause, "add the form, or remove the row", table.path, table.sheet.lines[k])
        row = rows[targets[k]]
        if _UNSURE.search(likelihoods[k]):
            unsure[row] = likelihoods[k]
        elif not donors.get(row):
            donors[row] = languages[rows[sources[k]]] if sources[k] else named[k]
    for k, row in enumerate(draft.rows):
        if row in donors:
            draft.loans[k], draft.donors[k], draft.sets[k] = True, donors[row] or draft.donors[k], ()
    counts = Counter(likelihood for row, likelihood in unsure.items() if row not in donors)
    rest = " and ".join(f"{count:,} {likelihood}" for likelihood, count in counts.items())
    if donors or rest:
        text = f"{table.path.name} makes {len(donors):,} words loans, which are in no set"
        reading.note(text + f"; {rest} ones stay in their sets" * bool(rest), 0, True)

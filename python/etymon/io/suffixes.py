"""The suffixes that each kind of output is written under, so that no name promises a format that its file lacks."""

from pathlib import Path

from etymon.errors import InputError
from etymon.io.output import PathLike

_TABLE, _NEXUS = ".tsv .csv .xlsx .tab .qlc", ".nex .nexus .nxs"
KINDS = {
    "table": _TABLE,
    "matrix": f"{_TABLE} .phy .phylip .dst .dist {_NEXUS}",
    "tree": f".nwk .newick .tre .tree {_NEXUS}",
    "network": f"{_NEXUS} .tsv .csv .xlsx",
    "nexus": _NEXUS,
    "picture": ".svg .pdf .png",
    "json": ".json",
    "text": ".txt",
    "document": ".docx .tex .md",
    "folder": "",
}
_OF_OTHER_PROGRAMS = (
    ".doc .odt .rtf .pages .latex .typ .markdown .rst .html .htm .xhtml .epub .ppt .pptx .odp "
    ".xls .xlsm .xlsb .ods .fods .numbers .dbf .db .sqlite .sqlite3 .sql .mdb .accdb .parquet .feather .arrow "
    ".xml .nexml .phyloxml .lift .yaml .yml .toml .jsonl .ndjson .geojson .kml .dot .gv .gml .graphml .fasta .fas "
    ".rds .rdata .rda .sav .dta .mat .npy .npz .pkl .pickle .h5 .hdf5 .ipynb "
    ".jpg .jpeg .gif .tif .tiff .bmp .webp .eps .ps .emf .wmf .svgz .zip .gz .tgz .bz2 .xz .zst .tar .7z .rar"
)
_NAMING_A_FORMAT = frozenset(" ".join([*KINDS.values(), _OF_OTHER_PROGRAMS]).split()) - {".txt"}


def is_document(path: PathLike) -> bool:
    """Whether a name is that of a Word, LaTeX or Markdown file."""
    return Path(path).suffix.lower() in KINDS["document"].split()


def check_suffix(path: PathLike, *kinds: str) -> None:
    """Refuse a suffix that names another format than those of `kinds`. One that names none, as .txt or .out, passes."""
    suffix = Path(path).suffix.lower()
    written = list(dict.fromkeys(" ".join(KINDS[kind] for kind in kinds).split()))
    if suffix in written or suffix not in _NAMING_A_FORMAT:
        return
    if not written:
        raise InputError(f"a folder is written here, not a {suffix} file", "give a name without that suffix", path)
    remedy = f"end the name in {', '.join(written[:-1])}{' or ' * (len(written) > 1)}{written[-1]}"
    if suffix == ".json":
        remedy += ", or add --json and redirect what it prints"
    elif suffix in KINDS["picture"].split():
        remedy += ", or use --plot if the command has it"
    raise InputError(f"etymon writes no {suffix} file here", remedy, path)

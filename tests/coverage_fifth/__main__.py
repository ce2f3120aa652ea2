"""Count what fifth edition automates: `python -m tests.coverage_fifth [FOLDER]`.

FOLDER holds Open5e's `creatures-5.2.json` and `actions-5.1.json`. Without it, the rows that need
them are left out. The method of each row is in the docstring of `creatures.py` or `spells.py`.
"""

import argparse
from pathlib import Path

from tests.coverage_fifth import creatures, spells


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="of reference files")
    parser.add_argument("--only", choices=("creatures", "spells"))
    options = parser.parse_args()
    if options.folder and not all((options.folder / it).is_file() for it in creatures.FILES):
        parser.error(f"{options.folder} must hold {' and '.join(creatures.FILES)}")
    parts = {"creatures": lambda: creatures.rows(options.folder), "spells": spells.rows}
    for name, rows in parts.items():
        for measure, done, of, names in rows() if options.only in (None, name) else ():
            print(f"{measure}: {done} of {of} ({done / of:.1%})", flush=True)
            print("".join(f"    {each}\n" for each in names), end="")


if __name__ == "__main__":
    main()

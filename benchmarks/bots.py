"""How well the template score tells bots from people.

    python benchmarks/bots.py FILE

FILE is a Parquet table with `author`, `text` and `kind` ("bot" or "human"). The score's parts and its
threshold were chosen on every other account in order of name, so the other half is the fair figure.
"""

import argparse
from pathlib import Path

import pandas as pd
from sklearn.metrics import roc_auc_score

from authorship.corpus.audit import accounts
from authorship.corpus.reading import read


def measure(table: pd.DataFrame) -> dict[str, float]:
    return {
        "accounts": len(table),
        "AUC": float(roc_auc_score(table["bot"], table["template_score"])),
        "bots flagged": table.loc[table["bot"], "templated"].mean(),
        "people flagged": table.loc[~table["bot"], "templated"].mean(),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    path = parser.parse_args().file
    kinds = pd.read_parquet(path).groupby("author")["kind"].first()
    table = accounts(read(path)).sort_values("author")
    table["bot"] = table["author"].map(kinds) == "bot"
    parts = {"chosen on": table.iloc[::2], "held out": table.iloc[1::2], "all": table}
    results = pd.DataFrame([measure(part) for part in parts.values()], index=list(parts))
    print(results.round(3).to_string())


if __name__ == "__main__":
    main()

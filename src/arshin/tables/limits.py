"""The largest table that is read."""

from arshin.checks import ArshinError

MAX_BYTES = 2_000_000_000
MAX_ROWS = 5_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 200_000_000


def check_size(*, size: int = 0, rows: int = 0, columns: int = 0) -> None:
    """Refuse a table that is past any limit."""
    for amount, limit, unit in (
        (size, MAX_BYTES, "bayt"),
        (rows, MAX_ROWS, "sətir"),
        (columns, MAX_COLUMNS, "sütun"),
        (rows * columns, MAX_CELLS, "dama"),
    ):
        if amount > limit:
            counts = f"{amount:_} {unit}; hədd {limit:_} {unit}".replace("_", " ")
            raise ArshinError(
                f"Cədvəl çox böyükdür ({counts}). Sətirlərin təsadüfi bir hissəsini və lazım olan"
                " sütunları ayrıca faylda saxlayın."
            )

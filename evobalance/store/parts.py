"""games/*.parquet: a part for each block of games."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from evobalance.store.folder import GAMES, Damaged

if TYPE_CHECKING:
    import pandas as pd


def part_path(folder: Path, first_game: int) -> Path:
    return folder / GAMES / f"part-{first_game:012d}.parquet"


def stored_parts(folder: Path) -> set[Path]:
    return set((folder / GAMES).glob(f"part-{'[0-9]' * 12}.parquet"))  # and not the user's "part-... - Copy"


def encode_part(rows: Mapping[str, NDArray[Any]], strategies: Sequence[str]) -> bytes:
    """The rows as a Parquet file. Their `strategy` column is an index into `strategies`."""
    columns = {name: pa.array(values) for name, values in rows.items()}
    columns["strategy"] = pa.DictionaryArray.from_arrays(columns["strategy"], pa.array(strategies, pa.string()))
    schema = pa.schema(pa.field(name, column.type, nullable=False) for name, column in columns.items())
    counts = [field.name for field in schema if pa.types.is_integer(field.type)]
    file = pa.BufferOutputStream()
    # Bit-packed deltas are as small as Parquet's defaults (dictionaries and Snappy), in a third of the time.
    pq.write_table(
        pa.Table.from_arrays(list(columns.values()), schema=schema),
        file,
        use_dictionary=[name for name in columns if name not in counts],
        column_encoding=dict.fromkeys(counts, "DELTA_BINARY_PACKED"),
        compression="none",
        write_statistics=["game"],
        write_batch_size=len(rows["game"]),
    )
    content: bytes = file.getvalue().to_pybytes()
    return content


def checksum(content: bytes) -> int:
    return zlib.crc32(content)


def read_part(path: Path, expected: int) -> bytes:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise Damaged(path) from error
    if checksum(content) != expected:
        raise Damaged(path)
    return content


def decode_parts(parts: Iterable[bytes]) -> "pd.DataFrame":
    tables = [pq.ParquetFile(pa.BufferReader(content)).read() for content in parts]
    frame: pd.DataFrame = pa.concat_tables(tables).to_pandas()
    return frame

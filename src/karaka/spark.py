"""`karaka.spark.label(df, column)`: label a column of a Spark DataFrame."""

from karaka.errors import require_extra

require_extra("spark", "pyspark", "pyarrow", "pandas")

from karaka.integrations.spark import label  # noqa: E402

__all__ = ["label"]

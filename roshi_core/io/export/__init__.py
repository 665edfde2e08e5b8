"""Results out: tables, the forms that other tools take, AnnData, figures and the report."""

from roshi_core.io.export.files import check_output, write_results
from roshi_core.io.export.spreadsheets import table_csv

__all__ = ["check_output", "table_csv", "write_results"]

"""Results out: tables, the forms that other tools take, AnnData, figures and the report."""

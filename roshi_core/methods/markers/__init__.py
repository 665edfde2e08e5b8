"""scROSHI: label cells by how their markers rank, as published or with pooled neighbours."""

"""Principal components, the neighbour graph and the map."""

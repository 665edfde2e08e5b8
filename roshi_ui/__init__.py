"""The Streamlit parts of Roshi: state, the map, charts and editors."""

"""The benchmark: SSC beside its peers. README.md says how it measures."""

"""How values lie in memory, and the support that compiled rules need while they run."""

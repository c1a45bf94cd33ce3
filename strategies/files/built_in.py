"""The names of the strategies that ship."""

STYLES = ("generalist", "predator", "swarm", "fortress", "provider", "saboteur", "patient")
BUILT_IN_NAMES = ("random", *STYLES, "expert", "rival", "master", "classic", "search")

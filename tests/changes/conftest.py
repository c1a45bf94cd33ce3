from told_once import each_story_told_once  # noqa: F401

"""Why a cell is certain, and whether a reveal was a good one."""

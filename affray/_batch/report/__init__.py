"""Results for people: as text, and as an HTML page with plots.

page -> outline -> verdicts, text, losses, players, standings, commands      the terminal shows these too
                -> foundations -> stat_blocks -> wording
                -> plots, maps -> canvas
"""

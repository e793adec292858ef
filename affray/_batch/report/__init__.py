"""Results for people: as text, and as an HTML page with plots.

page -> outline -> verdicts, text, losses, commands      the terminal shows these too
                -> foundations -> stat_blocks -> wording
                -> plots, maps -> canvas
"""

"""What things look like: colours, text, shapes, tokens and diagrams. Nothing here knows where it is drawn."""

"""What a running program needs: its data, its world, and the table of standard operators."""

"""Fresh trees that are worth setting, and the students to set them for."""

"""Grades as text, and in the forms that students, spreadsheets and course sites take."""

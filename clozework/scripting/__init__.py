"""The functions of `import clozework`, for notebooks and scripts.

Each takes `workspace`, by default the workbench's own.
"""

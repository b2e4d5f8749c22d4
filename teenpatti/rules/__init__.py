"""The rules of Teen Patti, as pure functions over frozen values.

The values are msgspec structs, which are copied with a change, and stored, many times faster than dataclasses.
"""

"""The admin of partners, their configs, keys and staff, and the change log."""

from partners.admin import changes, configs, keys, partners, staff

__all__ = ["changes", "configs", "keys", "partners", "staff"]

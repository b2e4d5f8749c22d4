"""The admin of partners, and the bases of every other app's admin."""

from partners.admin import configs, partners, users

__all__ = ["configs", "partners", "users"]

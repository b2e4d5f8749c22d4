from partners.models.changes import Change
from partners.models.configs import ConfigVersion, GameConfig
from partners.models.credentials import ApiKey, Launch, Token
from partners.models.partners import Currency, Logo, Partner, Player, Staff

__all__ = [
    "ApiKey",
    "Change",
    "ConfigVersion",
    "Currency",
    "GameConfig",
    "Launch",
    "Logo",
    "Partner",
    "Player",
    "Staff",
    "Token",
]

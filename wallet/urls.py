from django.urls import path

from wallet.api import partner, player, protection

api = [
    path("api/guests", player.GuestsView.as_view()),
    path("api/player", player.AccountView.as_view()),
    path("api/player/top_up", player.TopUpView.as_view()),
    path("api/player/rounds", player.RoundsView.as_view()),
    path("api/player/limits", protection.LimitsView.as_view()),
    path("api/player/exclusion", protection.ExclusionView.as_view()),
    path("api/player/reminder", protection.ReminderView.as_view()),
    path("api/fairness/seeds", player.SeedsView.as_view()),
    path("api/partner/sessions", partner.SessionsView.as_view()),
    path("api/partner/deposits", partner.DepositsView.as_view()),
    path("api/partner/withdrawals", partner.WithdrawalsView.as_view()),
    path("api/partner/balance", partner.BalanceView.as_view()),
    path("api/partner/entries", partner.EntriesView.as_view()),
    path("api/partner/rounds/<round_id>", partner.RoundView.as_view()),
    path("api/partner/blocks", partner.BlocksView.as_view()),
]

"""Macro planning: game to plan to summary (Puduppully and Lapata, 2021)."""

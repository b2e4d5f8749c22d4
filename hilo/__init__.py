"""Hi-Lo: is the second card higher or lower than the first?"""

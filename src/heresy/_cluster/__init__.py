"""Stage 4: the article's two loops, over weighted items and any distances.

merge   joins the two closest classes, until a stop rule holds
refine  moves the rest into the core, closest first
"""

"""Splits URLs into fields, endpoint by endpoint, and judges those with the site in mind."""

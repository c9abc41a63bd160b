"""footpath site"""

from footpath.cli.discovery import PackageGroup

command = PackageGroup("site", package=__name__, help="Add, check, crawl, list and remove sites.")

import os
import time as clock
from datetime import UTC, date, datetime, time, timedelta, timezone


def attempt(action, *arguments):
    try:
        print(arguments, repr(action(*arguments)))
    except (ValueError, TypeError) as error:
        print(arguments, type(error).__name__, error)


for text in ["2020-02-29", "20200229", "2020-W53", "2020W537", "2020-W01-1", "2020-13-01", "2020-0229", "x", "२०२०-01-01", 1]:
    attempt(date.fromisoformat, text)
for text in ["12", "T1230", "12:30:05,5Z", "12:30:00.1234567+0130", "12+00:00:01.5", "12-00:00", "12+25:00", "24:00", "1:30", "12:30.5", "12:30:00.", "12:60"]:
    attempt(time.fromisoformat, text)
for text in ["2020-01-02", "2020-01-02é03:04", "20200102T030405-01", "2020W011T01", "2020-W01T01", "2020-12-31T24:00", "2020-01-01T24:01", "2020-01-01T"]:
    attempt(datetime.fromisoformat, text)

both = datetime(987, 6, 5, 14, 3, 2, 1000, timezone(timedelta(hours=-3, seconds=30)))
for unit in ["auto", "hours", "minutes", "seconds", "milliseconds", "microseconds", "days"]:
    attempt(both.isoformat, " ", unit)
attempt(both.isoformat, "ab")
print(time(1).isoformat("microseconds"), both.ctime(), both.date().ctime(), f"{both} {both:%H.%M} {both.date()} {both.timetz()}")
for value in [both, both.date(), both.time()]:
    print(value.strftime("%Y %C %G %F|%a %A %b %B %d %j %U %V|%H %I %p %M %S %f|%z %:z %Z|%%f %-d é %"))

for arguments in [
    ("2020-01-02 03:04:05.5", "%Y-%m-%d %H:%M:%S.%f"), ("1122020", "%d%m%Y"), ("tue  FEB 4 01:02:03 1969", "%c"),
    ("12/31/68 12:05 am", "%x %I:%M %p"), ("September (1) 1 PM%", "%B (%d) %I %p%%"), ("2021 366", "%Y %j"),
    ("2020 53 7", "%G %V %u"), ("2021 0 Fri", "%Y %W %a"), ("2021 10 0", "%Y %U %w"), ("2024 1 Monday", "%Y %W %A"),
    ("+01:00 UTC", "%z %Z"), ("-013015.5", "%z"), ("Z", "%z"), ("+01:0000", "%z"), ("a", "%Y"), ("2020a", "%Y"), ("a", "%Q"),
    ("a", "%"), ("2020 1", "%G %V"), ("1", "%V"), ("2020 1 1", "%Y %V %u"), ("2020 1 1 1", "%G %V %u %j"),
    ("2021 53 1", "%G %V %u"), ("2021-02-30", "%Y-%m-%d"), ("61", "%S"), ("0000", "%Y"), (1, "%Y"),
]:
    attempt(datetime.strptime, *arguments)
print(date.strptime("2020 5", "%Y %m"), repr(time.strptime("1 Z", "%H %z")))
parsed = clock.strptime("2020-03-01 +0100 utc", "%Y-%m-%d %z %Z")
print(parsed, parsed.tm_zone, parsed.tm_gmtoff, clock.strptime("Thu Jan  1 00:00:61 1970"))

os.environ["TZ"] = "EST5EDT,M3.2.0,M11.1.0"
clock.tzset()
for seconds in [0, 1604208600, 1604212200, 1583652600]:
    local = datetime.fromtimestamp(seconds)
    print(repr(local), local.timestamp(), repr(local.astimezone()), date.fromtimestamp(seconds))
print([datetime(2020, 3, 8, 2, 30, fold=fold).astimezone(UTC) for fold in (0, 1)])
print(abs(datetime.now(UTC) - datetime.now().astimezone()) < timedelta(seconds=5), type(datetime.today()), type(date.today()))

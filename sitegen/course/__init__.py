"""One game file as many pages: the lessons of a course, or the pages of a large puzzle set."""

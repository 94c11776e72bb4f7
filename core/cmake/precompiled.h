// The system's headers that most files need. The tests, and the lint, read them once for each target.

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <memory_resource>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#include <vector>

#ifdef QT_CORE_LIB
#include <QDir>
#include <QProcess>
#include <QTimer>
#include <QVariant>
#endif
#ifdef QT_WIDGETS_LIB
#include <QApplication>
#include <QDialog>
#include <QListWidget>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#endif
#ifdef QT_TESTLIB_LIB
#include <QTest>
#endif

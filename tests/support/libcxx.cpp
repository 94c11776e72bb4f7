// The system's Qt is built with libstdc++. This is the one function of it that tests use and that differs with libc++.

#include <QByteArray>

#include <string>

#ifdef _LIBCPP_VERSION
std::string QByteArray::toStdString() const {
    return {data(), static_cast<std::size_t>(size())};
}
#endif

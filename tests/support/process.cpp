#include "support/process.h"

#include <copse/base/messages.h>
#include <copse/json/parse.h>

#include <QCoreApplication>
#include <QProcess>

#include <sstream>

namespace copse::test {

Json::Array Finished::jsonLines() const {
    Json::Array lines;
    std::istringstream stream(out);
    for (std::string line; std::getline(stream, line);) {
        Problems problems;
        ProblemSink sink(problems, {});
        lines.push_back(parseJson(line, sink).value_or(JsonFile()).value);
    }
    return lines;
}

Finished runProgram(const std::string& program, const std::vector<std::string>& arguments, const std::string& folder) {
    QStringList list;
    for (const std::string& argument : arguments) {
        list.append(QString::fromStdString(argument));
    }
    QProcess process;
    process.setWorkingDirectory(QString::fromStdString(folder));
    process.start(QString::fromStdString(program), list);
    if (!process.waitForFinished(-1)) {
        return {-1, {}, program + ": " + process.errorString().toStdString()};
    }
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            process.readAllStandardOutput().toStdString(), process.readAllStandardError().toStdString()};
}

std::string builtProgram(const std::string& name) {
    return QCoreApplication::applicationDirPath().toStdString() + '/' + name;
}

Finished runCopse(const std::vector<std::string>& arguments, const std::string& folder) {
    return runProgram(builtProgram("copse"), arguments, folder);
}

} // namespace copse::test

# The archive example under Make. Only the archive's member needs Stack<char, 100>.
CXX = scons-inst run g++
CXXFLAGS = -MMD
vpath %.cpp ../archive

mirror: main.o libreverse.a
	+$(CXX) -o $@ $^

libreverse.a: reverse.o
	$(AR) rcs $@ $^

clean:
	rm -rf mirror *.o *.a *.d *.inst *.inst.json

-include $(wildcard *.d *.inst/deps.mk)

int use();int main(){return use();}
